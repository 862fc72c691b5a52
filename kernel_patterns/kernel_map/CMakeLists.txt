ladder_lesson(kernel_map FOLDERS examples)
