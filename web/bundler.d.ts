// What the bundler provides. It is in internal/transport/pages.

declare module "*.css";

/** The name of this app's assets: "main" for the players, and "dealer" for the console. */
declare const APP_NAME: string;

/** The codes of the languages that this app has words for, such as "de en ro". */
declare const LANGUAGES: string;
