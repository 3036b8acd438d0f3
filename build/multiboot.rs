//! Less art for the multiboot image, which has 256 KiB for everything. Equal art is stored once.

use rasterline_assets::{Image, Result, Sprites};

fn is_wanted() -> bool {
    std::env::var_os("CARGO_FEATURE_MULTIBOOT").is_some()
}

/// The usual choice, or what stands in for it.
pub fn either<T>(usual: T, stand_in: T) -> T {
    if is_wanted() { stand_in } else { usual }
}

/// A sheet of frames 64 px wide, in whose places a multiboot image has these frames.
pub fn frames(sheet: &Image, height: usize, stand_ins: &[usize]) -> Result<Sprites> {
    if !is_wanted() {
        return Sprites::new(sheet, 64, height);
    }
    let across = (sheet.width() / 64).max(1);
    let crop = |frame: &usize| sheet.crop(frame % across * 64, frame / across * height, 64, height);
    let frames = stand_ins.iter().map(crop).collect::<Result<Vec<_>>>()?;
    Sprites::new(&Image::stack(&frames.iter().collect::<Vec<_>>())?, 64, height)
}
