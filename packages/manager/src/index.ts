export type { CallContext, ToolHandler } from './call-context';
export * from './manager';
export { serveStdio } from './mcp/server';
export * from './stdio-relay';
