/** The build fills it in from package.json. */
declare const TSUBAME_VERSION: string;

export const VERSION: string = TSUBAME_VERSION;
