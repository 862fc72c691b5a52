ladder_lesson(dot_product)
