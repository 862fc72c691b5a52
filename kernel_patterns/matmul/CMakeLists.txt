ladder_lesson(matmul)
