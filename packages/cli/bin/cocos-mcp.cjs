#!/usr/bin/env node
// Committed, so that npm can link the command before anything is built.
require('../dist/cocos-mcp.cjs');
