//! The stock effects use only the public API: their files compile here, outside the library, as
//! they would in a game that copied them.
#![forbid(unsafe_code)]

use rasterline::*;

#[path = "../src/effects/mod.rs"]
#[allow(dead_code, unused_imports, reason = "compiling them is the test")]
mod effects;

#[test]
fn a_copy_fills_the_same_cells() {
    let (layer, mut copy, mut stock) = (Layer::new(1, (7, 9)), LineTable::new(), LineTable::new());
    effects::Wobble::RIPPLE.show(&mut copy, layer);
    rasterline::effects::Wobble::RIPPLE.show(&mut stock, layer);
    for scroll in [layer.scroll_x(), layer.scroll_y()] {
        let column = |table| ALL_LINES.map(|line| scroll.value(table, line)).collect::<Vec<_>>();
        assert_eq!(column(&copy), column(&stock));
        assert!(column(&copy).iter().any(|offset| offset.unwrap() != 0));
    }
}
