//! Flash rings, their easing and their sum, against a floating-point model.

use rasterline::Colour;
use rasterline::effects::{Easing, FlashRing, Glow, Strip};

fn opacity(easing: Easing, counter: u8) -> f64 {
    match easing {
        Easing::Linear => f64::from(counter) / 45.0,
        _ => 1.0 - (2.0 * f64::from(counter)).to_radians().cos(),
    }
}

#[test]
fn a_flash_shows_for_23_frames_and_a_fourth_replaces_the_oldest() {
    let mut ring = FlashRing::new();
    for _ in 0..4 {
        ring.advance(3);
        ring.hit();
    }
    assert!(ring.counters().eq([45, 39, 33]));
    ring.advance(22);
    assert!(ring.counters().eq([1]));
    ring.advance(u32::MAX);
    assert_eq!(ring, FlashRing::new());
}

#[test]
fn opacity_and_scale_follow_the_formula() {
    for (easing, counter) in
        [Easing::Cosine, Easing::Linear].into_iter().flat_map(|e| (0..=45).map(move |c| (e, c)))
    {
        let [shown, scale] = [easing.opacity(counter), easing.scale(counter)]
            .map(|n| f64::from(n.to_raw()) / 16384.0);
        assert!((shown - opacity(easing, counter)).abs() < 0.001 && shown + scale == 2.0);
    }
}

#[test]
fn any_18_flashes_are_within_2_of_their_saturated_sum() {
    // A bell, which the model can evaluate anywhere.
    let bell = |x: f64, y: f64| (-(x * x + y * y) / 45.0).exp();
    let shape = std::array::from_fn(|y| {
        std::array::from_fn(|x| (255.0 * bell(x as f64 - 15.5, y as f64 - 15.5)).round() as u8)
    });
    let (glow, tint) = (Box::new(Glow::new(&shape, Easing::Cosine)), Colour::rgb(16, 25, 31));
    let (palette, mut random) = (Strip::palette(tint), fastrand::Rng::with_seed(2));
    for _ in 0..40 {
        let (mut strip, mut flashes) = (Strip::new(), Vec::new());
        for centre in [14, 29, 44, 58, 72, 109].map(|x| x + 11) {
            let mut ring = FlashRing::new();
            for _ in 0..3 {
                ring.advance(random.u32(..8));
                ring.hit();
            }
            ring.advance(random.u32(..6));
            strip.add(centre, &ring, &glow);
            flashes.extend(
                ring.counters()
                    .map(|counter| (f64::from(centre), opacity(Easing::Cosine, counter))),
            );
        }
        assert_eq!(flashes.len(), 18);
        for (x, y) in (0..160).flat_map(|x| (0..32).map(move |y| (x, y))) {
            let light = |&(centre, opacity): &(f64, f64)| {
                let zoom = 2.0 / (2.0 - opacity);
                opacity * bell((f64::from(x) + 0.5 - centre) * zoom, (f64::from(y) - 15.5) * zoom)
            };
            let sum = flashes.iter().map(light).sum::<f64>() * 4.0 / 3.0;
            for (shown, tint) in
                palette[usize::from(strip.level(x, y))].channels().into_iter().zip(tint.channels())
            {
                assert!(
                    (f64::from(shown) - (sum * f64::from(tint)).min(31.0)).abs() <= 2.0,
                    "({x}, {y})"
                );
            }
        }
    }
}
