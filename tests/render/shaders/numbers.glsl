// A pixel holds a number for what it shows: 1 for nothing, then two for each surface, by the colour of its tile.
uint own_number() {
    return 2u * object + (on_dark_tile() ? 3u : 2u);
}

// Glass folds in the number that it reflects, so a pixel names its whole path.
uint glass_number(vec4 reflection) {
    return own_number() + 65599u * packUnorm4x8(reflection);
}
