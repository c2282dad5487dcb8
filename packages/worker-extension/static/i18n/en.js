module.exports = {
  title: 'Cocos MCP',
  description: 'Lets an AI agent build, repair and play this project through a local MCP endpoint.',
};
