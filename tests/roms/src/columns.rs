//! On-target tests of the columns in IWRAM, which a program has only if it claims their kind of target.
//!
//! No test in this harness claims a scroll or a window, so it has no column of halfwords.

use agb::{Gba, fixnum::vec2};
use rasterline::{Affine, AffineLayer, agb::Raster};

#[test_case]
fn affine_claims_meet_and_overlap_without_a_column_of_halfwords(gba: &mut Gba) {
    let (mut gfx, mut raster) = (gba.graphics.get(), Raster::new());
    let layer = AffineLayer::new(2, Affine::IDENTITY);
    let origin_at = |line: i32| vec2(line.into(), 0.into());
    for lower in [80..160, 40..160] {
        let mut frame = raster.frame(&mut gfx);
        layer.matrix().drive(&mut frame, 0..80, |_| Affine::IDENTITY.matrix);
        layer.origin().drive(&mut frame, lower.clone(), origin_at);
        assert_eq!(layer.origin().value(&frame, lower.start), Some(origin_at(lower.start)));
        frame.commit().unwrap();
    }
}
