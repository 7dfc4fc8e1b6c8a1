// The sampler build, which gathers what the fitted weights are fitted to.
export * from "../index";
export * from "./line-sampler";
export * from "./move-sampler";
