import { GLIDER } from "./support/models.ts";
import { expect, test } from "./support/orrery.ts";

const withParts = (parts: string) => `model Show
  import Modelica.Mechanics.MultiBody.Visualizers.Advanced;
  Real x = time;
  ${parts}
end Show;`;

test("every kind of shape is drawn, each in its own way", async ({ orrery, page }) => {
  const shapes = { box: 0, sphere: 0, cylinder: 0, cone: 0, pipe: 0.7, beam: 0, gearwheel: 9, spring: 4 };
  const areas = new Set([0]);
  const differs = () => expect.poll(async () => areas.has((await orrery.redInScene()).count)).toBe(false);
  for (const [type, extra] of Object.entries(shapes)) {
    const height = type === "spring" ? 0.1 : 0.5;
    await orrery.open(
      withParts(
        `Advanced.Shape s(shapeType = "${type}", length = 1, width = 0.5, height = ${height}, extra = ${extra});`,
      ),
    );
    await differs();
    areas.add((await orrery.redInScene()).count);
    await expect(page.locator(".scene-label")).toBeEmpty();
  }
});

test("a force arrow grows with its force, and a surface is drawn", async ({ orrery }) => {
  await orrery.open(withParts("Advanced.Vector force(coordinates = {0, 500*time, 0}, color = {255, 0, 0});"));
  await orrery.field("Time").fill("300");
  await expect.poll(async () => (await orrery.redInScene()).count).toBeGreaterThan(0);
  const small = await orrery.redInScene();
  await orrery.field("Time").fill("1000");
  await expect.poll(async () => (await orrery.redInScene()).y).toBeLessThan(small.y - 0.01);

  await orrery.open(
    withParts(`function saddle
    extends Modelica.Mechanics.MultiBody.Interfaces.partialSurfaceCharacteristic;
  algorithm
    for i in 1:nu, j in 1:nv loop
      X[i, j] := i/nu;
      Y[i, j] := j/nv;
      Z[i, j] := X[i, j]*Y[i, j]/2;
    end for;
  end saddle;
  Advanced.Surface sheet(nu = 5, nv = 4, color = {255, 0, 0}, redeclare function surfaceCharacteristic = saddle);`),
  );
  await expect.poll(async () => (await orrery.redInScene()).count).toBeGreaterThan(5000);
});

test("a body is named when clicked, leaves a trail, and is seen from the shared camera", async ({
  orrery,
  page,
  stranger,
}) => {
  await orrery.open(GLIDER);
  await orrery.field("Time").fill("1000");
  await expect.poll(async () => (await orrery.redInScene()).x).toBeGreaterThan(0.55);
  const canvas = page.locator(".scene-canvas");
  const { x, y, width, height } = await canvas.boundingBox();
  const ball = await orrery.redInScene();
  await page.mouse.click(x + ball.x * width, y + ball.y * height);
  await expect(page.locator(".scene-label")).toHaveText("ball");
  await page.mouse.click(x + 20, y + height - 20);
  await expect(page.locator(".scene-label")).toBeEmpty();

  await orrery.button("Trails").click();
  await expect.poll(async () => (await orrery.redInScene()).count).toBeGreaterThan(ball.count);
  await orrery.button("Trails").click();

  // Half a turn puts the start of the motion on the right.
  await orrery.field("Time").fill("0");
  await page.mouse.move(x + 20, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + 20 + height / 2, y + height / 2, { steps: 3 });
  await page.mouse.up();
  await expect.poll(async () => (await orrery.redInScene()).x).toBeGreaterThan(0.55);
  const other = await stranger(await orrery.sharedLink());
  await expect.poll(async () => (await other.redInScene()).x).toBeCloseTo((await orrery.redInScene()).x, 2);
  await other.button("Frame the whole motion").click();
  await expect.poll(async () => (await other.redInScene()).x).toBeLessThan(0.45);
});

test("playback ends without Loop, and can be recorded as a video", async ({ orrery, page }) => {
  await orrery.open(GLIDER);
  await orrery.button("Loop").click();
  await orrery.field("Speed").selectOption("2");
  await orrery.button("Play").click();
  await expect(page.locator(".clock")).toHaveText("2.000 s");
  await expect(orrery.button("Play")).toBeVisible();

  await orrery.field("Speed").selectOption("1");
  const video = await orrery.download(() => orrery.button("Record a video").click());
  expect(video.name).toBe("Glider.webm");
  expect(video.bytes.readUInt32BE(0)).toBe(0x1a45dfa3);
  expect(video.bytes.length).toBeGreaterThan(2000);
});

test("without WebGL the page says so, and the charts work", async ({ orrery, page }) => {
  await page.addInitScript(() => {
    const original = HTMLCanvasElement.prototype.getContext;
    HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
      return kind.startsWith("webgl") ? null : original.call(this, kind, ...rest);
    };
  });
  await orrery.open(GLIDER);
  await expect(page.getByText("The 3D view needs WebGL")).toBeVisible();
  await orrery.field("Time").fill("750");
  await orrery.expectValue("x", 0.5);
});
