// Draws the triangle of triangle.c through the shared library, and prints it as a PPM picture:
//     rustc triangle.rs $(pkg-config --libs libds3d) && ./triangle > triangle.ppm
use std::ffi::c_void;
use std::fmt::Write;
use std::mem::{size_of, zeroed};
use std::os::raw::c_uint;
use std::ptr::{null, null_mut};

const WIDTH: usize = 256;
const HEIGHT: usize = 192;
const OLDEST_VERSION: u32 = 1_000; // DS3D_MAKE_VERSION(0, 1, 0)

#[repr(C)]
#[derive(Default)]
struct Config {
    size: u32,
    backend: u32,
    flags: u32,
    bands: u32,
    extra_columns: u32,
    scale: u32,
    scale_y: u32,
    outline: u32,
}

#[repr(C)]
struct Registers {
    clear_color: u32,
    fog_color: u32,
    disp3dcnt: u16,
    alpha_test_ref: u16,
    clear_depth: u16,
    clrimage_offset: u16,
    fog_offset: u16,
    reserved: u16,
    edge_color: [u16; 8],
    toon_table: [u16; 32],
    fog_table: [u8; 32],
}

#[repr(C)]
struct Frame {
    size: u32,
    flags: u32,
    polygon_count: u32,
    vertex_count: u32,
    polygons: *const c_void,
    vertices: *const c_void,
    registers: Registers,
    extra_columns: u32,
}

extern "C" {
    fn ds3d_version() -> u32;
    fn ds3d_geometry_size(config: &Config) -> usize;
    fn ds3d_geometry_init(memory: *mut u64, size: usize, config: &Config) -> *mut c_void;
    fn ds3d_write_fifo(
        geometry: *mut c_void,
        words: *const u32,
        count: usize,
        taken: *mut usize,
        observer: *const c_void,
    ) -> c_uint;
    fn ds3d_vblank(geometry: *mut c_void, observer: *const c_void) -> c_uint;
    fn ds3d_get_frame(geometry: *const c_void, frame: &mut Frame);
    fn ds3d_renderer_size(config: &Config) -> usize;
    fn ds3d_renderer_init(memory: *mut u8, size: usize, config: &Config) -> *mut c_void;
    fn ds3d_begin_frame(renderer: *mut c_void, frame: &Frame) -> c_uint;
    fn ds3d_render_rows(renderer: *mut c_void, band: c_uint, first: c_uint, count: c_uint);
    fn ds3d_get_row(renderer: *const c_void, y: c_uint) -> *const u32;
}

/// Sends a list of packed commands to a new engine, and returns the frame in DS3D_FORMAT_6665.
fn draw(list: &[u32]) -> Vec<u32> {
    // The library may be newer than these declarations, so each struct says how large it is.
    let config = Config {
        size: size_of::<Config>() as u32,
        ..Config::default()
    };

    // Safety: the two vectors have the sizes that the library asks for, and outlive every pointer into them.
    unsafe {
        assert!(ds3d_version() >= OLDEST_VERSION);
        let geometry_size = ds3d_geometry_size(&config);
        let renderer_size = ds3d_renderer_size(&config);
        let mut geometry_memory = vec![0u64; (geometry_size + 7) / 8]; // aligned to 8 bytes
        let mut renderer_memory = vec![0u8; renderer_size];
        let geometry = ds3d_geometry_init(geometry_memory.as_mut_ptr(), geometry_size, &config);
        let renderer = ds3d_renderer_init(renderer_memory.as_mut_ptr(), renderer_size, &config);
        assert!(!geometry.is_null() && !renderer.is_null());
        let mut frame = Frame {
            size: size_of::<Frame>() as u32,
            ..zeroed()
        };

        ds3d_write_fifo(geometry, list.as_ptr(), list.len(), null_mut(), null());
        ds3d_vblank(geometry, null());
        ds3d_get_frame(geometry, &mut frame);
        ds3d_begin_frame(renderer, &frame);
        ds3d_render_rows(renderer, 0, 0, HEIGHT as c_uint);
        std::slice::from_raw_parts(ds3d_get_row(renderer, 0), WIDTH * HEIGHT).to_vec()
    }
}

fn main() {
    #[rustfmt::skip]
    let pixels = draw(&[
        0x00402960, 0xBFFF0000, 0x001F00C0, 0, // VIEWPORT, POLYGON_ATTR (solid), BEGIN_VTXS (triangles)
        0x00002520, 0x001F,     0x0C000000,    // COLOR red, VTX_XY (0, 0.75)
        0x00002520, 0x03E0,     0xF400F400,    // green, (-0.75, -0.75)
        0x00502520, 0x7C00,     0xF4000C00, 0, // blue, (0.75, -0.75), SWAP_BUFFERS
    ]);

    let mut text = format!("P3 {WIDTH} {HEIGHT} 63\n");
    for pixel in pixels {
        let [red, green, blue, _alpha] = pixel.to_le_bytes();
        writeln!(text, "{red} {green} {blue}").unwrap();
    }
    print!("{text}");
}
