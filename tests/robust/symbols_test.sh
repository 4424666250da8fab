#!/usr/bin/env bash
# The library calls nothing that ends its host, and nothing of wgpu-native's that does so: the
# functions that it declares and leaves unimplemented, and those that no check can make safe.
set -euo pipefail

unimplemented='.*SetLabel|InstanceWaitAny|DeviceGetLostFuture|BufferGetMapState|.*PipelineAsync'
unimplemented+='|ShaderModuleGetCompilationInfo|DeviceGetAdapterInfo|GetProcAddress|.*WGSLLanguage.*'
unguardable='.*Destroy|.*RenderBundle.*'
fatal='abort|exit|quick_exit|raise|__assert_fail' # _exit() is for the importer's child process.

called=$(nm --undefined-only --format=just-symbols "$TEST_BUILD_DIR/libcadre.a" | sort -u)
grep -qx wgpuQueueSubmitForIndex <<<"$called"
if grep -xE "wgpu($unimplemented|$unguardable)|$fatal" <<<"$called"; then
    echo "The library must not call these." >&2
    exit 1
fi
