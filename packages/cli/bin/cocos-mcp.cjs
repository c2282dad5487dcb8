#!/usr/bin/env node
// Committed, so that npm can link the command before anything is built.
require(process.argv[2] === 'merge' ? '../dist/cocos-mcp-git.cjs' : '../dist/cocos-mcp.cjs');
