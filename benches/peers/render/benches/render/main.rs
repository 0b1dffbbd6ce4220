//! The CPU's time to build and submit a frame, beside macroquad. Both use one real GL context,
//! whose draw call only counts, so that a software GPU does not hide the difference. It needs an X
//! display: `xvfb-run -a cargo bench ...`.

mod backends;
mod gl;
mod particles;
mod sprites;
mod tilemap;

use kelapa_benches::is_selected;
use macroquad::conf::Conf;

fn main() {
    if ![
        "render-sprites",
        "render-tilemap",
        "particles-frame",
        "render-wgpu",
    ]
    .into_iter()
    .any(is_selected)
    {
        return;
    }
    assert!(
        std::env::var_os("DISPLAY").is_some(),
        "the render benchmarks need a display: run them under `xvfb-run -a`"
    );
    // The largest batches that macroquad's 16-bit indices allow.
    let conf = Conf {
        draw_call_vertex_capacity: 65_000,
        draw_call_index_capacity: 97_500,
        ..Conf::default()
    };
    macroquad::Window::from_config(conf, async {
        gl::count_in_place_of_drawing();
        let mut criterion = kelapa_benches::criterion();
        sprites::race(&mut criterion);
        tilemap::race(&mut criterion);
        particles::race(&mut criterion);
        backends::race(&mut criterion);
        criterion.final_summary();
        std::process::exit(0);
    });
}
