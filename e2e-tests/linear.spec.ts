import { expect, test } from "./support/orrery.ts";

/** The loop k/(s (s + 1) (s + 2)) becomes unstable at k = 6, where it rings at √2 rad/s. */
const SERVO = `model Servo
  parameter Real k(min = 0, max = 10) = 2;
  Modelica.Blocks.Sources.Step step;
  Modelica.Blocks.Math.Feedback error;
  Modelica.Blocks.Continuous.TransferFunction plant(b = {k}, a = {1, 3, 2, 0});
equation
  connect(step.y, error.u1);
  connect(error.y, plant.u);
  connect(plant.y, error.u2);
end Servo;
`;

test("linear analysis gives a step response and margins that follow a parameter", async ({ orrery, page }) => {
  await orrery.open(SERVO);
  await orrery.tab("Linear");
  const view = page.getByRole("region", { name: "Linear analysis" });
  const name = async (label, value) => {
    await view.getByRole("combobox", { name: label, exact: true }).fill(value);
    await page.keyboard.press("Enter");
  };
  await name("From", "step.y");
  await name("To", "plant.y");
  await expect(view).toContainText("Ends at 1,");

  await name("From", "plant.u");
  await view.getByLabel("Open the loop").check();
  await expect(view).toContainText("Gain margin 9.5 dB, at 1.414 rad/s");
  await expect(view).toContainText("s (s + 1) (s + 2)");
  await orrery.enter("k", "3");
  await expect(view).toContainText("Gain margin 6.0 dB");
});
