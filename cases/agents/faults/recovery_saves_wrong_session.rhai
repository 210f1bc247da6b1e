//! The app keeps another session id than the one that it shows.
import "lib/broken" as broken;
caught_by("recovery[claude]", "the saved split");

const MARK = "wrong-";
broken::replace_in_hooks(`"session_id":"`, `"session_id":"${MARK}`);
broken::in_each_pane(|| if this.get("agent")?.session_id != () { this.agent.session_id.replace(MARK, ""); });
