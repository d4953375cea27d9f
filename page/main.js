// Views watch the state, actions change the choice in it, and sync.js fetches the answers.

import { keepChoiceInUrl } from "./actions.js";
import { startColumns } from "./columns.js";
import { startDetails } from "./details.js";
import { startGraph } from "./graph.js";
import { startHeader } from "./header.js";
import { startKeyboard } from "./keyboard.js";
import { startOutcome } from "./outcome.js";
import { startSync } from "./sync.js";
import { startTable } from "./table.js";
import { startToolbar } from "./toolbar.js";

startColumns();
startHeader();
startToolbar();
startTable();
startGraph(); // Before the details, which draw from its index of the links.
startDetails();
startOutcome();
startKeyboard();
keepChoiceInUrl();
startSync();
