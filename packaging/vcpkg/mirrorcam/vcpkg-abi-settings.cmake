# vcpkg reads this file before it looks in its binary cache. The cache's key covers the port's own folder, but the
# sources lie outside that, so their digest is added to the key here.
get_filename_component(checkout "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
file(GLOB_RECURSE sources RELATIVE "${checkout}" "${checkout}/include/*" "${checkout}/cmake/*")

set(listing "")
foreach(source IN LISTS sources ITEMS CMakeLists.txt LICENSE)
    file(SHA256 "${checkout}/${source}" digest)
    string(APPEND listing "${digest} ${source}\n")
endforeach()
string(SHA256 VCPKG_PUBLIC_ABI_OVERRIDE "${listing}")
