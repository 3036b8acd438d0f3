macro_rules! options {
    ($($(#[$doc:meta])* $name:ident,)*) => {
        /// How the console boots, and what each [`Frame`](crate::Frame) records beyond the audit and the cycles.
        /// Everything is off at first.
        ///
        /// ```
        /// # use rasterline_runner::Options;
        /// let flash_cart = Options::new().junk(true).slow_cart(true);
        /// ```
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub struct Options {
            $(pub(crate) $name: bool,)*
        }

        impl Options {
            /// A clean boot, with nothing extra recorded.
            pub fn new() -> Self {
                Self::default()
            }

            $(
                $(#[$doc])*
                #[must_use]
                pub fn $name(self, on: bool) -> Self {
                    Self { $name: on, ..self }
                }
            )*
        }
    };
}

options! {
    /// Boots with junk in all RAM, video memory and video registers, as a flash cart's menu leaves
    /// them. The junk is the same on every run.
    junk,
    /// Holds WAITCNT at 0, whatever the program writes, as on a slow flash cart.
    slow_cart,
    /// Records [`Frame::writes`](crate::Frame::writes).
    writes,
    /// Records [`Frame::vram_writes`](crate::Frame::vram_writes).
    vram,
    /// Records [`Frame::spans`](crate::Frame::spans).
    spans,
    /// Records [`Frame::lines`](crate::Frame::lines).
    lines,
    /// Records [`Frame::audio`](crate::Frame::audio).
    audio,
    /// Records [`Frame::instructions`](crate::Frame::instructions), at about half the speed.
    instructions,
}
