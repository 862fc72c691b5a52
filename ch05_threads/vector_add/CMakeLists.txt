ladder_lesson(vector_add)
