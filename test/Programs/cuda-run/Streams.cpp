//===- Streams.cpp - Streams, events and captured graphs ------------------===//

#include "Runtime.h"
#include <chrono>
#include <memory>
#include <vector>

using namespace cudarun;

namespace {
/// Its work, in an order that meets all dependencies.
using Graph = std::vector<std::function<void()>>;
using Clock = std::chrono::steady_clock;

struct Event {
  Clock::time_point Time = {};
  /// The capture in which it was recorded last, if that still goes on.
  std::weak_ptr<Graph> Capture = {};
};
} // namespace

/// By stream. One that waits for an event of a capture joins that.
static std::map<void *, std::shared_ptr<Graph>> &getCaptures() {
  static auto *Captures = new std::map<void *, std::shared_ptr<Graph>>;
  return *Captures;
}

static Status succeed(const std::function<void()> &Work) {
  return call([&] {
    Work();
    return Success;
  });
}

bool cudarun::isCapturing(void *Stream) {
  bool IsFound = false;
  succeed([&] { IsFound = getCaptures().count(Stream) != 0; });
  return IsFound;
}

Status cudarun::enqueue(void *Stream, std::function<void()> Work) {
  return succeed([&] {
    if (isCapturing(Stream))
      getCaptures()[Stream]->push_back(std::move(Work));
    else
      Work();
  });
}

API Status cudaStreamCreate(char **Out) {
  return succeed([&] { *Out = new char; });
}
ALIAS(cudaStreamCreate, cudaStreamCreateWithFlags)
ALIAS(cudaStreamCreate, cudaStreamCreateWithPriority)
API Status cudaStreamDestroy(const char *Stream) {
  return succeed([&] { delete Stream; });
}
API Status cudaDeviceGetStreamPriorityRange(int *Least, int *Greatest) {
  return succeed([&] {
    for (int *Out : {Least, Greatest})
      if (Out)
        *Out = 0;
  });
}

/// All work is done already.
API Status cudaStreamSynchronize() {
  return succeed([] {});
}
ALIAS(cudaStreamSynchronize, cudaStreamSynchronize_ptsz)
ALIAS(cudaStreamSynchronize, cudaStreamQuery)
ALIAS(cudaStreamSynchronize, cudaStreamQuery_ptsz)
ALIAS(cudaStreamSynchronize, cudaEventSynchronize)
ALIAS(cudaStreamSynchronize, cudaEventQuery)
ALIAS(cudaStreamSynchronize, cuStreamSynchronize)

API Status cudaLaunchHostFunc(void *Stream, void (*Function)(void *),
                              void *Data) {
  return enqueue(Stream, [=] { Function(Data); });
}
ALIAS(cudaLaunchHostFunc, cudaLaunchHostFunc_ptsz)
API Status cudaStreamAddCallback(void *Stream,
                                 void (*Function)(void *, Status, void *),
                                 void *Data) {
  return enqueue(Stream, [=] { Function(Stream, Success, Data); });
}
ALIAS(cudaStreamAddCallback, cudaStreamAddCallback_ptsz)

API Status cudaEventCreate(Event **Out) {
  return succeed([&] { *Out = new Event; });
}
ALIAS(cudaEventCreate, cudaEventCreateWithFlags)
API Status cudaEventDestroy(Event *E) {
  return succeed([&] { delete E; });
}

Status cudarun::recordEvent(void *E, void *Stream) {
  return succeed([&] {
    *static_cast<Event *>(E) = {
        Clock::now(), isCapturing(Stream) ? getCaptures()[Stream] : nullptr};
  });
}
API Status cudaEventRecord(Event *E, void *Stream) {
  return recordEvent(E, Stream);
}
ALIAS(cudaEventRecord, cudaEventRecord_ptsz)
ALIAS(cudaEventRecord, cudaEventRecordWithFlags)
ALIAS(cudaEventRecord, cudaEventRecordWithFlags_ptsz)
ALIAS(cudaEventRecord, cuEventRecord)

API Status cudaEventElapsedTime(float *Out, Event *Start, Event *End) {
  return call([&] {
    *Out = std::chrono::duration<float, std::milli>(End->Time - Start->Time)
               .count();
    bool AreRecorded = std::min(Start->Time, End->Time) != Clock::time_point();
    return AreRecorded ? Success : InvalidResourceHandle;
  });
}

API Status cudaStreamWaitEvent(void *Stream, Event *E) {
  return succeed([&] {
    if (std::shared_ptr<Graph> Capture = E->Capture.lock())
      getCaptures()[Stream] = Capture;
  });
}
ALIAS(cudaStreamWaitEvent, cudaStreamWaitEvent_ptsz)

API Status cudaStreamBeginCapture(void *Stream) {
  return call([&] {
    return getCaptures().emplace(Stream, std::make_shared<Graph>()).second
               ? Success
               : IllegalState;
  });
}
ALIAS(cudaStreamBeginCapture, cudaStreamBeginCapture_ptsz)

API Status cudaStreamIsCapturing(void *Stream, int *Out) {
  return succeed([&] { *Out = isCapturing(Stream); });
}
ALIAS(cudaStreamIsCapturing, cudaStreamIsCapturing_ptsz)

API Status cudaStreamEndCapture(void *Stream, Graph **Out) {
  return call([&] {
    if (!isCapturing(Stream))
      return IllegalState;
    auto &Captures = getCaptures();
    std::shared_ptr<Graph> Ended = Captures[Stream];
    *Out = new Graph(std::move(*Ended));
    for (auto Each = Captures.begin(); Each != Captures.end();)
      Each = Each->second == Ended ? Captures.erase(Each) : std::next(Each);
    return Success;
  });
}
ALIAS(cudaStreamEndCapture, cudaStreamEndCapture_ptsz)

API Status cudaGraphInstantiate(Graph **Out, const Graph *Captured) {
  return succeed([&] { *Out = new Graph(*Captured); });
}
ALIAS(cudaGraphInstantiate, cudaGraphInstantiateWithFlags)
API Status cudaGraphExecUpdate(Graph *Instance, const Graph *Captured,
                               int *Outcome) {
  return succeed([&] {
    *Instance = *Captured;
    *Outcome = 0;
  });
}
API Status cudaGraphDestroy(Graph *G) {
  return succeed([&] { delete G; });
}
ALIAS(cudaGraphDestroy, cudaGraphExecDestroy)

API Status cudaGraphLaunch(const Graph *Instance, void *Stream) {
  return enqueue(Stream, [Nodes = *Instance] {
    for (const std::function<void()> &Node : Nodes)
      succeed(Node);
  });
}
ALIAS(cudaGraphLaunch, cudaGraphLaunch_ptsz)
