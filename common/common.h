// Everything that a lesson's main.cu uses. Other files include just the headers that they need.
#pragma once

#include "ceiling.h"
#include "compare.h"
#include "cuda_check.h"
#include "device.h"
#include "fail.h"
#include "lesson.h"
#include "paths.h"
#include "progress.h"
#include "random.h"
#include "recorder.h"
#include "report.h"
#include "timer.h"
#include "viewer.h"

#include <stdlib.h>
