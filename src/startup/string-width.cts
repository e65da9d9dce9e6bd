// The build gives this to cli-table3 in place of its own measure, which predates many emoji.
module.exports = require('fast-string-width').default;
