//! quick_start.cpp in Rust, through the C interface and with no crate. A binding generator writes the declarations
//! for a real program.
use std::{ffi::CStr, mem, os::raw::c_char, ptr::NonNull};

#[repr(C)]
#[derive(Default)]
struct Camera {
    struct_size: u32,
    clip: u32,
    world: [[f32; 4]; 4],
    projection: [[f32; 4]; 4],
    size: [u32; 2],
    origin: [i32; 2],
    jitter: [f32; 2],
}

#[repr(C)]
#[derive(Default)]
struct Mirror {
    struct_size: u32,
    shape: u32,
    id: u64,
    world: [[f32; 4]; 4],
    size: [f32; 2],
    center: [f32; 3],
    vertices: [[f32; 2]; 12],
    placement: [[f32; 4]; 4],
    rim: [[f32; 2]; 24],
    rim_count: u32,
    rim_loop_ends: u32,
    relief: f32,
    exit_mirror: Option<NonNull<Mirror>>,
    exit_world: [[f32; 4]; 4],
    up: [f32; 3],
    radius: f32,
    vertex_count: u32,
    kind: u32,
    two_sided: u32,
    fit: u32,
    oblique_clip: u32,
    clip_offset: f32,
    max_distance: f32,
    resolution_scale: f32,
    margin: i32,
    alignment: i32,
    target_size: [u32; 2],
    target_rect: [i32; 4],
    priority: f32,
    min_resolution_scale: f32,
    max_bounces: i32,
    tags: u32,
    shows: u32,
    redraw_interval: i32,
}

#[repr(C)]
#[derive(Default)]
struct View {
    struct_size: u32,
    outcome: u32,
    world: [[f32; 4]; 4],
    view: [[f32; 4]; 4],
    projection: [[f32; 4]; 4],
    plain_projection: [[f32; 4]; 4],
    unjittered_projection: [[f32; 4]; 4],
    texture_matrix: [[f32; 4]; 4],
    target_size: [u32; 2],
    viewport: [i32; 4],
    scissor: [i32; 4],
    screen_rect: [i32; 4],
    uv_bounds: [f32; 4],
    clip_plane: [f32; 4],
    glass_plane: [f32; 4],
    lod_scale: f32,
    visibility_origin: [f32; 3],
    outline_count: u32,
    plane_count: u32,
    outline: [[f32; 2]; 20],
    planes: [[f32; 4]; 24],
    // This program reads neither block, so it declares only their sizes.
    uniforms: [[u32; 4]; 29],
    pass_uniforms: [[u32; 4]; 29],
}

const OK: u32 = 0;

extern "C" {
    fn mirrorcam_describe(outcome: u32) -> *const c_char;
    fn mirrorcam_mirror_init(mirror: &mut Mirror, struct_size: usize) -> u32;
    fn mirrorcam_mirror_view(camera: &Camera, mirror: &Mirror, block_origin: Option<&[f32; 3]>, view: &mut View) -> u32;
}

fn struct_size<T>() -> u32 {
    mem::size_of::<T>() as u32
}

fn rectangle(size: [f32; 2]) -> Mirror {
    let mut mirror = Mirror::default();
    // SAFETY: it writes no more bytes than it is given.
    assert_eq!(unsafe { mirrorcam_mirror_init(&mut mirror, mem::size_of::<Mirror>()) }, OK);
    Mirror { size, ..mirror }
}

fn mirror_view(camera: &Camera, mirror: &Mirror) -> Result<View, &'static str> {
    let mut view = View { struct_size: struct_size::<View>(), ..Default::default() };
    // SAFETY: the structs match mirrorcam.h, and the text is a constant that ends in a zero.
    unsafe {
        match mirrorcam_mirror_view(camera, mirror, None, &mut view) {
            OK => Ok(view),
            outcome => Err(CStr::from_ptr(mirrorcam_describe(outcome)).to_str().expect("the text is ASCII")),
        }
    }
}

/// An engine has these matrices already. This camera looks at the origin, 60° high, from 0.1 to 100.
fn camera_at(x: f32, y: f32, z: f32) -> Camera {
    let level = x.hypot(z);
    let distance = level.hypot(y);
    let rise = y / distance;
    let focal = 3f32.sqrt();
    Camera {
        struct_size: struct_size::<Camera>(),
        world: [
            [z / level, 0.0, -x / level, 0.0],
            [-rise * x / level, level / distance, -rise * z / level, 0.0],
            [x / distance, rise, z / distance, 0.0],
            [x, y, z, 1.0],
        ],
        projection: [
            [focal * 9.0 / 16.0, 0.0, 0.0, 0.0],
            [0.0, focal, 0.0, 0.0],
            [0.0, 0.0, -100.0 / 99.9, -1.0],
            [0.0, 0.0, -10.0 / 99.9, 0.0],
        ],
        size: [1920, 1080],
        ..Default::default()
    }
}

fn shows_sphere(view: &View, [x, y, z]: [f32; 3], radius: f32) -> bool {
    view.planes[..view.plane_count as usize].iter().all(|[a, b, c, offset]| a * x + b * y + c * z + offset >= -radius)
}

fn main() {
    // 1 m wide and 2 m high, at the origin, facing +Z.
    let mirror = rectangle([1.0, 2.0]);

    for step in 0..=8 {
        let z = 6.0 - step as f32;
        print!("eye z = {z:+.1}: ");
        match mirror_view(&camera_at(1.5, 0.4, z), &mirror) {
            Err(reason) => println!("{reason}"),
            Ok(view) => {
                let [_, _, width, height] = view.viewport;
                let percent = 100.0 * f64::from(width * height) / f64::from(1920 * 1080);
                let ball = if shows_sphere(&view, [-1.0, 0.0, 2.0], 0.2) { "in view" } else { "culled" };
                println!(
                    "reflected eye z = {:+.1}, draws {width:3} x {height:4} ({percent:4.1}% of the screen), the ball is {ball}",
                    view.world[3][2]
                );
            }
        }
    }
}
