//! Mixes a layer's pixel with the one under it, as Aseprite does.

use aseprite::{BlendMode, Layer};

use super::{Decoding, Pixel};

/// Mixes a channel of what lies under the layer with that of the layer, each from 0 to 1.
type Blend = fn(f32, f32) -> f32;

pub(super) fn fraction(byte: u8) -> f32 {
    f32::from(byte) / 255.0
}

/// A pixel painted over another. It keeps its index unless their colours mix.
pub(super) fn over(under: Pixel, pixel: Pixel, opacity: f32, blend: Option<Blend>) -> Pixel {
    let (below, alpha) = (fraction(under.rgba[3]), fraction(pixel.rgba[3]) * opacity);
    if alpha == 0.0 {
        return under;
    }
    let total = alpha + below * (1.0 - alpha);
    let byte = |fraction: f32| (fraction * 255.0).round() as u8;
    let mut rgba = [pixel.rgba[0], pixel.rgba[1], pixel.rgba[2], byte(total)];
    if below == 0.0 || alpha == 1.0 && blend.is_none() {
        return Pixel { rgba, ..pixel };
    }
    for (channel, back) in rgba.iter_mut().zip(under.rgba.map(fraction)).take(3) {
        let own = fraction(*channel);
        let mixed = blend.map_or(own, |blend| blend(back, own).clamp(0.0, 1.0));
        // Over a translucent pixel, Aseprite fades the mode out by this much.
        let front = own + (mixed - own) * below * (1.0 + (1.0 - below) * alpha);
        *channel = byte(back + (front - back) * alpha / total);
    }
    Pixel { rgba, index: None }
}

/// The layer's blend mode; `None` if it is the normal one, as a background layer's always is.
pub(super) fn blend(layer: &Layer) -> Decoding<Option<Blend>> {
    fn hard_light(back: f32, own: f32) -> f32 {
        if own < 0.5 { 2.0 * back * own } else { 1.0 - 2.0 * (1.0 - back) * (1.0 - own) }
    }
    fn soft_light(back: f32, own: f32) -> f32 {
        let light =
            if back <= 0.25 { ((16.0 * back - 12.0) * back + 4.0) * back } else { back.sqrt() };
        back + (2.0 * own - 1.0) * if own <= 0.5 { back * (1.0 - back) } else { light - back }
    }
    fn divide(back: f32, own: f32) -> f32 {
        if back == 0.0 { 0.0 } else { back / own }
    }
    Ok(Some(match layer.blend_mode {
        _ if layer.background => return Ok(None),
        BlendMode::Normal => return Ok(None),
        BlendMode::Multiply => |back, own| back * own,
        BlendMode::Screen => |back, own| back + own - back * own,
        BlendMode::Overlay => |back, own| hard_light(own, back),
        BlendMode::Darken => f32::min,
        BlendMode::Lighten => f32::max,
        BlendMode::ColorDodge => |back, own| divide(back, 1.0 - own),
        BlendMode::ColorBurn => |back, own| 1.0 - divide(1.0 - back, own),
        BlendMode::HardLight => hard_light,
        BlendMode::SoftLight => soft_light,
        BlendMode::Difference => |back, own| (back - own).abs(),
        BlendMode::Exclusion => |back, own| back + own - 2.0 * back * own,
        BlendMode::Addition => |back, own| back + own,
        BlendMode::Subtract => |back, own| back - own,
        BlendMode::Divide => divide,
        mode => {
            let name = &layer.name;
            return Err(format!(
                "layer {name:?}: the blend mode {mode:?} is not read; merge it down"
            ));
        }
    }))
}
