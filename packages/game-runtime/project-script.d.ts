/** The whole runtime for Cocos as one TypeScript file, typings included, ready for a project's assets. */
export declare const PROJECT_SCRIPT: string;
