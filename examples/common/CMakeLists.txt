# What every example shares: the scenes, and the mirror logic that turns a plan into draw lists.
add_library(mirrorcam_scenes STATIC mirrors.cpp torch.cpp scene/car.cpp scene/corridor.cpp scene/dark_room.cpp
    scene/gallery.cpp scene/hotel.cpp scene/lake.cpp scene/mesh.cpp scene/pool.cpp scene/portals.cpp
    scene/room.cpp scene/scene.cpp)
target_include_directories(mirrorcam_scenes PUBLIC .)
target_link_libraries(mirrorcam_scenes PUBLIC mirrorcam::compiled PRIVATE mirrorcam_warnings)

add_library(mirrorcam_pictures STATIC picture.cpp)
target_include_directories(mirrorcam_pictures SYSTEM PRIVATE ${MIRRORCAM_STB_DIR})
target_link_libraries(mirrorcam_pictures PUBLIC mirrorcam_scenes PRIVATE mirrorcam_warnings)
