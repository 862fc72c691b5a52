ladder_lesson(shortest_paths FOLDERS files serial)
