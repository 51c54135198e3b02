// The smallest bodies that the manual allows must compile against the generated types.
import type { paths } from "./api";

type Body<Path extends keyof paths> = paths[Path] extends {
  post: { requestBody?: { content: { "application/json": infer Json } } };
}
  ? Json
  : never;

export const approval: Body<"/api/v1/approvals"> = { title: "Refund", ask: { users: ["manager"] }, timeout: "PT4H" };
export const claim: Body<"/api/v1/suspensions/{id}/claim"> = {};
export const schedule: Body<"/api/v1/schedules"> = {
  name: "rent",
  workflow: "expense",
  cron: "@monthly",
  zone: "Europe/Berlin",
  input: { amount: 900 },
};

// @ts-expect-error: nobody is asked.
export const incomplete: Body<"/api/v1/approvals"> = { title: "Refund", timeout: "PT4H" };
