// Standard input ends when the JVM does, however it dies, so Azurite is never left behind.
process.stdin.on("end", () => process.exit()).resume();

require("azurite/dist/src/queue/main.js");
