// Importing this on demand leaves the HTTP server out of the bundle, and the MCP SDK out of other commands' start.
export { relayStdio } from '@cocos-mcp/manager';
