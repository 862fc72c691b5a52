ladder_unit_test(sphere_file SOURCES unit/sphere_file.c LIBRARIES raytrace_spheres-host)
