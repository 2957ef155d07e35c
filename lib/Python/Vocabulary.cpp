//===- Vocabulary.cpp - Advice in Python's words --------------------------===//

#include "Target/Vocabulary.h"

using namespace nvptx_ext;

/// This copy of the C API has no other user than the Python package.
[[maybe_unused]] static const bool IsLoaded =
    (setVocabularyOfProcess(PythonVocabulary), true);
