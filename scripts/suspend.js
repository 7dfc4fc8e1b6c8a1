/** Lets the search unwind at its checkpoint, and only there. @param {Uint8Array} binary */
export async function makeSuspendable(binary) {
  const { default: binaryen } = await import("assemblyscript/binaryen");
  const module = binaryen.readBinary(binary);
  const { SIMD128, BulkMemory, BulkMemoryOpt, SignExt, NontrappingFPToInt, MutableGlobals } = binaryen.Features;
  module.setFeatures(SIMD128 | BulkMemory | BulkMemoryOpt | SignExt | NontrappingFPToInt | MutableGlobals);
  binaryen.setOptimizeLevel(2);
  binaryen.setShrinkLevel(0);
  binaryen.setPassArgument("asyncify-imports", "host.checkpoint");
  module.runPasses(["asyncify"]);
  module.optimize();
  return module.emitBinary();
}
