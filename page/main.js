// Views watch the state, actions change the requests in it, and sync.js fetches the answers.

import { startColumns } from "./columns.js";
import { startDetails } from "./details.js";
import { startGraph } from "./graph.js";
import { startHeader } from "./header.js";
import { startKeyboard } from "./keyboard.js";
import { startOutcome } from "./outcome.js";
import { startProfiles } from "./profiles.js";
import { startSteps } from "./steps.js";
import { startSync } from "./sync.js";
import { startTable } from "./table.js";
import { startToolbar } from "./toolbar.js";

startSteps(); // First, as it reads the URL when the catalogue comes.
startColumns();
startHeader();
startProfiles();
startToolbar();
startTable();
startGraph(); // Before the details, which draw from its index of the links.
startDetails();
startOutcome();
startKeyboard();
startSync();
