use crate::support::art;
use kelapa_atlas::NinePatch;
use kelapa_core::{Bitmap, Rect};

/// As `art`, with `#` for a black mark.
pub(crate) fn guided(rows: &[&str]) -> Bitmap {
    let mut bitmap = art(rows);
    bitmap
        .pixels_mut()
        .iter_mut()
        .filter(|pixel| pixel[0] == b'#')
        .for_each(|pixel| *pixel = [0, 0, 0, 255]);
    bitmap
}

#[test]
fn guide_lines_give_the_middle_and_are_cut_off() {
    let patch =
        NinePatch::read(&guided(&["..##..", ".abcd#", "#efgh#", ".ijkl.", ".####."])).unwrap();
    assert_eq!(patch.bitmap, art(&["abcd", "efgh", "ijkl"]));
    assert_eq!(
        (patch.center, patch.has_gaps),
        (Rect::new(1.0, 1.0, 2.0, 1.0), false)
    );

    let patch = NinePatch::read(&guided(&[".#.#..", ".abcd.", ".efgh.", "......"])).unwrap();
    assert_eq!(
        (patch.center, patch.has_gaps),
        (Rect::new(0.0, 0.0, 3.0, 2.0), true)
    );
}

#[test]
fn a_picture_with_no_border_has_no_guide_lines() {
    assert_eq!(NinePatch::read(&art(&["abc", "def", "ghi"])), None);
    assert_eq!(NinePatch::read(&art(&["..", ".."])), None);
    assert_eq!(
        ["ui/box.9.PNG", "box9.png", "a.9/b.png"].map(NinePatch::is_named),
        [true, false, false]
    );
}

#[test]
fn a_frame_that_was_packed_with_its_guide_lines_is_sliced_by_them() {
    // The empty right and bottom lines have been trimmed.
    let text = "s.png\nbox.9.png\nbounds:1,0,4,3\noffsets:0,1,5,4";
    let mut sheet = kelapa_atlas::Sheet::read("s", text).unwrap();
    sheet.fit_page(0, &guided(&["x..#.", "x.abc", "x#def"]));
    let frame = &sheet.frames[0];
    assert_eq!(
        (frame.region, frame.stored()),
        (Rect::new(2.0, 1.0, 3.0, 2.0), Rect::from_size(frame.size))
    );
    assert_eq!(frame.center, Some(Rect::new(1.0, 1.0, 1.0, 1.0)));
}
