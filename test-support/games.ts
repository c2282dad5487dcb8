/** A folder of real games, each with a build that Creator made. */
export const GAMES = process.env.COCOS_MCP_GAMES ?? '';
