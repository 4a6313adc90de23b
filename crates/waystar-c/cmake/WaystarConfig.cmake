# Gives the targets Waystar::waystar (shared) and Waystar::static:
#   find_package(Waystar REQUIRED PATHS path/to/this/folder)
# The libraries are those in lib/ of a release's archive, in target/release of a checkout, or in the
# folder that Waystar_LIBRARY_DIR names.

if(TARGET Waystar::static)
  return()
endif()
get_filename_component(_waystar "${CMAKE_CURRENT_LIST_DIR}/.." ABSOLUTE)
if(WIN32)
  set(_waystar_static waystar_c.lib)
  set(_waystar_shared waystar_c.dll)
  set(_waystar_system ws2_32 userenv ntdll bcrypt)
else()
  set(_waystar_static libwaystar_c.a)
  set(_waystar_shared libwaystar_c${CMAKE_SHARED_LIBRARY_SUFFIX})
  set(_waystar_system pthread m ${CMAKE_DL_LIBS})
endif()
find_path(Waystar_LIBRARY_DIR ${_waystar_static}
  PATHS "${_waystar}/lib" "${_waystar}/../../target/release" NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
if(NOT Waystar_LIBRARY_DIR)
  set(Waystar_FOUND FALSE)
  set(Waystar_NOT_FOUND_MESSAGE "Build the libraries first: cargo build --release -p waystar-c")
  return()
endif()

add_library(Waystar::waystar SHARED IMPORTED)
set_target_properties(Waystar::waystar PROPERTIES
  IMPORTED_LOCATION "${Waystar_LIBRARY_DIR}/${_waystar_shared}"
  IMPORTED_IMPLIB "${Waystar_LIBRARY_DIR}/waystar_c.dll.lib"
  IMPORTED_NO_SONAME TRUE
  INTERFACE_INCLUDE_DIRECTORIES "${_waystar}/include")

add_library(Waystar::static STATIC IMPORTED)
set_target_properties(Waystar::static PROPERTIES
  IMPORTED_LOCATION "${Waystar_LIBRARY_DIR}/${_waystar_static}"
  INTERFACE_INCLUDE_DIRECTORIES "${_waystar}/include"
  INTERFACE_LINK_LIBRARIES "${_waystar_system}")
