//! A program on the declarations that bindgen writes. It compiles only if each constant has the type of its member.
#![allow(dead_code, deref_nullptr, non_camel_case_types, non_snake_case, non_upper_case_globals)]
include!("mirrorcam.rs");

fn main() {
    // SAFETY: zeros are a value of each struct, and the library writes no more bytes than it is given.
    unsafe {
        assert_eq!(mirrorcam_version(), MIRRORCAM_VERSION);

        let mut mirror: MirrorcamMirror = std::mem::zeroed();
        assert_eq!(mirrorcam_mirror_init(&mut mirror, std::mem::size_of_val(&mirror) as _), MIRRORCAM_OK);
        assert_eq!(mirror.id, MIRRORCAM_NO_ID);
        assert_eq!(mirror.shape, MIRRORCAM_SHAPE_RECTANGLE);
        assert_eq!(mirror.kind, MIRRORCAM_KIND_MIRROR);
        assert_eq!(mirror.fit, MIRRORCAM_FIT_VISIBLE);

        let mut scene: MirrorcamScene = std::mem::zeroed();
        assert_eq!(mirrorcam_scene_init(&mut scene, std::mem::size_of_val(&scene) as _), MIRRORCAM_OK);
        assert_eq!(scene.targets, MIRRORCAM_TARGETS_ATLAS);

        let mut index = 0;
        let outcome = mirrorcam_find_pass(std::ptr::null(), MIRRORCAM_NONE, 0, &mut index);
        assert_eq!((outcome, index), (MIRRORCAM_INVALID_POINTER, MIRRORCAM_NONE));
    }
}
