import { expect, test } from "./support/orrery.ts";

const SWING = `model Swing
  import Modelica.Mechanics.MultiBody;
  inner MultiBody.World world(animateWorld = false, animateGravity = false);
  MultiBody.Joints.Revolute hinge(phi(start = 1, fixed = true), w(fixed = true));
  Arm arm;
  model Arm
    MultiBody.Interfaces.Frame_a frame_a;
    MultiBody.Parts.FixedTranslation rod(r = {0, -1, 0}, animation = false);
    MultiBody.Parts.PointMass bob(m = 1, sphereDiameter = 0.6, sphereColor = {255, 0, 0});
  equation
    connect(frame_a, rod.frame_a);
    connect(rod.frame_b, bob.frame_a);
  end Arm;
equation
  connect(world.frame_b, hinge.frame_a);
  connect(hinge.frame_b, arm.frame_a);
end Swing;
`;

test("what is selected in the text, the diagram, a plot or the 3D view is marked in the others", async ({
  orrery,
  page,
}) => {
  await orrery.open(SWING, { model: "Swing" });
  const part = (name) => page.getByRole("button", { name: new RegExp(`^${name},`) });
  const curve = page.locator(".legend").getByRole("button", { name: "hinge.phi" });

  await orrery.goTo(4, 30);
  await expect(curve).toHaveAttribute("aria-pressed", "true");
  await expect(page.locator(".scene-label")).toHaveText("hinge");
  await orrery.tab("Diagram");
  await expect(part("hinge")).toHaveClass(/selected/);

  const box = await page.locator(".scene-canvas").boundingBox();
  await page.mouse.click(box.x + 20, box.y + box.height / 2);
  await expect(page.locator(".part.selected")).toHaveCount(0);
  const ball = await orrery.redInScene();
  await page.mouse.click(box.x + ball.x * box.width, box.y + ball.y * box.height);
  await expect(part("arm")).toHaveClass(/selected/);
  await expect(curve).toHaveAttribute("aria-pressed", "false");

  await curve.click();
  await expect(part("hinge")).toHaveClass(/selected/);
  await part("arm").dblclick();
  await part("bob").focus();
  await expect(page.locator(".scene-label")).toHaveText("arm.bob");
  await orrery.tab("Code");
  await expect(page.locator(".selected-name")).toHaveCount(1);
});
