#include "mirrorcam.hpp"
