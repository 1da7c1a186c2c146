import { expect, test } from "./support/orrery.ts";

const OSCILLATOR = `bondgraph Oscillator
  parameter Real m = 2, k = 50, c = 1.5, F = 10;
  Se push(e = F); I mass(I = m); C spring(C = 1/k); R damper(R = c); J1 speed;
bonds
  push -> speed; speed -> mass, spring, damper;
end Oscillator;`;

const PENDULUM = `lagrangian Pendulum
  parameter Real m = 1, l = 2, g = 9.81;
  coordinate Real theta(start = 1);
energy
  kinetic m*(l*der(theta))^2/2;
  potential -m*g*l*cos(theta);
end Pendulum;`;

test("a student places the strokes and then types the state equations", async ({ orrery, page }) => {
  await orrery.open(OSCILLATOR, { view: { source: "derivation" } });
  await orrery.button("Try it").click();
  await expect(orrery.button("Check the strokes")).toBeVisible();
  await expect(page.locator(".bond .stroke, .formula")).toHaveCount(0);
  for (const end of ["1 at speed", "2 at mass", "3 at speed", "4 at damper"])
    await orrery.button(`Stroke of bond ${end}`).click();
  await orrery.button("Check the strokes").click();
  await expect(page.getByText("Bonds 2 and 4 each set the flow of the junction 'speed'")).toBeVisible();
  await expect(page.locator(".bond-graph .derivative")).toContainText("speed");
  await orrery.button("Stroke of bond 4 at speed").press("Enter");
  await orrery.button("Check the strokes").click();
  await expect(page.locator(".verdict.right")).toHaveCount(1);

  await orrery.enter("der(p2)", "F - k*q3 + c*p2/m");
  await expect(page.getByText("has the wrong sign")).toBeVisible();
  await orrery.enter("der(p2)", "(m*F - p2*c)/m - q3*k");
  await expect(page.locator(".verdict.right")).toHaveCount(2);
  await expect(orrery.field("der(q3)")).toBeFocused();
  const matrices = page.getByRole("heading", { name: "Matrices" });
  await expect(matrices).toHaveCount(0);
  await orrery.button("Show der(q3)").click();
  await expect(matrices).toBeAttached();
  await expect(page.locator(".verdict.right")).toHaveCount(2);
});

test("a student types the partial derivatives, which a slider does not undo", async ({ orrery, page }) => {
  await orrery.open(PENDULUM, { view: { source: "derivation" } });
  await orrery.button("Try it").click();
  await orrery.enter("dT/d(der(theta))", '"<img src=x>"');
  await expect(page.locator(".verdict")).toContainText("<img src=x>");
  await orrery.enter("dT/d(der(theta))", "m*l*der(theta)");
  await expect(page.locator(".verdict")).toHaveText("A factor l is missing.");
  await orrery.enter("dT/d(der(theta))", "l*l*der(theta)*m");
  await orrery.enter("d/dt dT/d(der(theta))", "m*l^2*der(der(theta))");
  await expect(page.locator(".verdict.right")).toHaveCount(2);
  await orrery.enter("Value of m", "1.5");
  await orrery.finished();
  await orrery.enter("dT/dtheta", "0");
  await orrery.enter("dV/dtheta", "g*l*m*sin(theta)");
  await expect(page.locator(".verdict.right")).toHaveCount(4);
  await expect(page.getByRole("heading", { name: "Equations of motion" })).toBeAttached();
  await orrery.button("Try it").click();
  await expect(orrery.button("Next step")).toBeVisible();
});
