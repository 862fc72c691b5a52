ladder_lesson(image_pipeline FOLDERS files)
