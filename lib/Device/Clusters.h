//===- Clusters.h - The barrier of a cluster of one block -------*- C++ -*-===//

#ifndef NVPTX_EXT_DEVICE_CLUSTERS_H
#define NVPTX_EXT_DEVICE_CLUSTERS_H

/// For a thread that ends, and so no longer counts there.
void leaveClusterBarrier();

#endif // NVPTX_EXT_DEVICE_CLUSTERS_H
