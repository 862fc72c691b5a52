ladder_lesson(raytrace_spheres FOLDERS scene)
