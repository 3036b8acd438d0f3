//! BMP files in each form, written without the library that reads them.

use rasterline_assets::{Image, Key, Picture};

use crate::png_file::Drawing;
use crate::{assert_refused, assert_warns, hardware, write};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    Plain,
    TopDown,
    /// With the oldest header.
    Core,
    RunLength,
    /// With the newest header, and a mask for alpha.
    Masked,
}

pub fn bmp(drawing: &Drawing, depth: usize, form: Form) -> Vec<u8> {
    let (width, height) = (drawing.width, drawing.pixels.len() / drawing.width);
    let bgra = |index: usize| {
        let colour = drawing.palette[index];
        let [blue, green, red] = [10, 5, 0].map(|n| (colour.unwrap_or(0) >> n << 3) as u8);
        [blue, green, red, colour.map_or(0, |_| 255)]
    };
    let mut rows: Vec<_> = drawing.pixels.chunks(width).collect();
    if form != Form::TopDown {
        rows.reverse();
    }
    let mut pixels = Vec::new();
    for row in rows {
        let byte =
            |run: &[usize]| run.iter().zip(1..).map(|(i, n)| (i << (8 - n * depth)) as u8).sum();
        if form == Form::RunLength {
            pixels.extend(row.iter().flat_map(|index| [1, byte(&[*index])]).chain([0, 0]));
            continue;
        } else if depth <= 8 {
            pixels.extend(row.chunks(8 / depth).map(byte));
        } else {
            pixels.extend(row.iter().flat_map(|&index| bgra(index).into_iter().take(depth / 8)));
        }
        pixels.resize(pixels.len().next_multiple_of(4), 0);
    }
    let count = if depth <= 8 { drawing.palette.len() } else { 0 };
    let (plane_and_depth, height) = (1 | depth << 16, height as u32 as usize);
    let mut header = match form {
        Form::Core => vec![12, width | height << 16, plane_and_depth],
        Form::TopDown => vec![40, width, height.wrapping_neg(), plane_and_depth, 0, 0, 0, 0, count],
        Form::Plain => vec![40, width, height, plane_and_depth, 0, 0, 0, 0, count],
        Form::RunLength => vec![40, width, height, plane_and_depth, 8 / depth, 0, 0, 0, count],
        Form::Masked => vec![124, width, height, plane_and_depth, 3, 0, 0, 0, 0],
    };
    header.extend([0, 0xff << 16, 0xff << 8, 0xff, 0xff << 24]);
    header.resize(header[0] / 4, 0);
    let entry = if form == Form::Core { 3 } else { 4 };
    let mut palette: Vec<_> = (0..count).flat_map(|i| bgra(i).into_iter().take(entry)).collect();
    if form == Form::Core {
        palette.resize(3 << depth, 0);
    }
    let start = 14 + header[0] + palette.len();
    let words = [start + pixels.len(), 0, start].into_iter().chain(header);
    let words: Vec<_> = words.flat_map(|word| (word as u32).to_le_bytes()).collect();
    [b"BM", &words[..], &palette, &pixels].concat()
}

#[test]
fn an_indexed_one_keeps_its_order_and_index_0_is_clear_unless_told() {
    use Form::{Core, Plain, RunLength, TopDown};
    let forms = [Plain, TopDown, Core, RunLength].map(|form| [(4, form), (8, form)]);
    for (depth, form) in [forms.as_flattened(), &[(1, Plain)]].concat() {
        let mut drawing = Drawing::new(24, 8, |x, y| (x * x + 3 * y) % (1 << depth).min(16));
        // A colour that is there twice must keep both its indices.
        drawing.palette[0] = drawing.palette[1];
        let path = write("art.bmp", bmp(&drawing, depth, form));
        let opaque = Image::open_keyed(&path, Key::None).unwrap();
        assert_eq!(hardware::image(&opaque), drawing.screen(), "{depth} {form:?}");
        let other = Image::open_keyed(&path, Key::Index(1)).unwrap();
        assert_eq!([other.index(0, 0), other.index(1, 0)], [Some(0), None]);

        drawing.palette[0] = None;
        let picture = Picture::plain16(&Image::open(&path).unwrap(), 0..1).unwrap();
        assert_eq!(hardware::picture(&picture), drawing.screen());
        assert!(
            hardware::picture_indices(&picture).into_iter().map(usize::from).eq(drawing.pixels)
        );
    }
}

#[test]
fn one_in_true_colour_is_clear_only_by_its_alpha() {
    let mut drawing = Drawing::new(7, 5, |x, y| (x + 7 * y) % 20);
    let open = |drawing: &Drawing, depth, form| {
        hardware::image(&Image::open(write("art.bmp", bmp(drawing, depth, form))).unwrap())
    };
    assert_eq!(open(&drawing, 32, Form::Masked), drawing.screen());
    drawing.palette[0] = Some(0);
    assert_eq!(open(&drawing, 24, Form::Plain), drawing.screen());
    assert_eq!(open(&drawing, 32, Form::Plain), drawing.screen());
}

#[test]
fn a_key_by_custom_gives_no_warning() {
    let mut drawing = Drawing::new(8, 8, |x, y| usize::from(x == 3 && y == 3));
    drawing.palette[0] = Some(0x7c1f);
    assert_warns(|| Image::open(write("art.bmp", bmp(&drawing, 4, Form::Plain))), &[]);
}

#[test]
fn a_broken_one_is_refused() {
    let good = bmp(&Drawing::new(8, 8, |x, y| x * y % 5), 4, Form::Plain);
    for length in 0..good.len() {
        assert_refused(Image::open(write("cut.bmp", &good[..length])), &["cut.bmp: "]);
    }
    let mut wide = good;
    (wide[19], wide[23]) = (16, 16);
    assert_refused(
        Image::open(write("wide.bmp", wide)),
        &["wide.bmp", "4104x4104", "16842816", "16777216"],
    );
}
