ladder_lesson(ripple)
