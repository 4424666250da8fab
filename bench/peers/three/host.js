// The parts of a browser that three.js expects. Import this before three.js.
import { create, globals } from 'webgpu';

Object.assign(globalThis, globals, {
  self: globalThis,
  requestAnimationFrame: () => 0,
  cancelAnimationFrame: () => {},
});
Object.defineProperty(globalThis, 'navigator', { value: { gpu: create([]), userAgent: '' } });

// Nothing is drawn to it: frames go to a render target.
export const canvas = {
  style: {},
  addEventListener() {},
  getContext: () => ({ configure() {} }),
};
