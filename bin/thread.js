const { parentPort, workerData } = require('node:worker_threads');
const { loadBundle } = require('./bundle.js');

const { serve, programDigest } = loadBundle();
// One render must not be the work of two releases.
if (programDigest() === workerData) serve(parentPort);
