// One server and one browser serve all the tests.

import "./compose.js";
import "./play.js";
import "./engine.js";
import "./server.js";
