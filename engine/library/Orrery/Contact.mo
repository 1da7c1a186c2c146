within Orrery;
package Contact "Spheres that bounce, slide and roll on each other, on planes and on boxes"
  extends Modelica.Icons.Package;
  import Modelica.Mechanics.MultiBody;
  import Modelica.Units.SI;

  model Group "Shapes on frames: each sphere can touch every other sphere, every plane and every box"
    parameter Integer nSpheres(min = 0) = 0 "Number of spheres" annotation(Dialog(connectorSizing = true));
    parameter Integer nPlanes(min = 0) = 0 "Number of planes" annotation(Dialog(connectorSizing = true));
    parameter Integer nBoxes(min = 0) = 0 "Number of boxes" annotation(Dialog(connectorSizing = true));
    parameter SI.Radius radius[nSpheres] = fill(0.1, nSpheres) "Of each sphere";
    parameter Real normal[nPlanes, 3] = {{0, 1, 0} for k in 1:nPlanes} "Out of each plane, in the axes of its frame";
    parameter SI.Length boxSize[nBoxes, 3] = fill(1, nBoxes, 3) "Of each box, along the axes of its frame";
    parameter Real restitution(min = 0, max = 1) = 0.8 "Speed of parting over speed of approach";
    parameter Real friction(min = 0) = 0.3 "Greatest force along the surface over the force across it";
    parameter Real stiffness(min = 0) = 1e9 "Force over the 1.5th power of the overlap, in SI units";
    parameter SI.Velocity v_small(min = 0) = 1e-3 "Speed below which friction and the loss of an impact fade out";
    parameter Boolean animation = true "Whether the shapes are drawn" annotation(Evaluate = true);
    parameter SI.Length planeSize = 2 "Side of the square that stands for a plane, which has no end";
    parameter Integer sphereColor[3] = {225, 85, 60} "Colour of the spheres";
    parameter Integer obstacleColor[3] = {170, 180, 195} "Colour of the planes and boxes";

    MultiBody.Interfaces.Frame_a sphere[nSpheres] "The centre of each sphere"
      annotation(Placement(transformation(extent = {{-116, -16}, {-84, 16}})));
    MultiBody.Interfaces.Frame_b plane[nPlanes] "A point of each plane"
      annotation(Placement(transformation(origin = {0, -100}, extent = {{-16, -16}, {16, 16}}, rotation = 90)));
    MultiBody.Interfaces.Frame_b box[nBoxes] "The centre of each box"
      annotation(Placement(transformation(extent = {{84, -16}, {116, 16}})));
  protected
    parameter Internal.Law law(restitution = restitution, friction = friction, stiffness = stiffness,
      v_small = v_small);
    // The pair of spheres i < j is number before[j] + i.
    parameter Integer before[nSpheres] = {div((j - 1)*(j - 2), 2) for j in 1:nSpheres};
    parameter Real up[nPlanes, 3] = {normal[k]/sqrt(normal[k]*normal[k]) for k in 1:nPlanes};

    Internal.OnSphere onSphere[div(nSpheres*(nSpheres - 1), 2)](each law = law);
    Internal.OnPlane onPlane[nSpheres, nPlanes](each law = law);
    Internal.OnBox onBox[nSpheres, nBoxes](each law = law);
    Internal.Carrier sphereCarrier[nSpheres], planeCarrier[nPlanes], boxCarrier[nBoxes];

    MultiBody.Visualizers.FixedShape sphereShape[nSpheres](each shapeType = "sphere", each animation = animation,
      r_shape = {{-radius[i], 0, 0} for i in 1:nSpheres}, length = 2*radius, width = 2*radius, height = 2*radius,
      each color = sphereColor);
    MultiBody.Visualizers.FixedShape planeShape[nPlanes](each shapeType = "box", each animation = animation,
      lengthDirection = -up, widthDirection = {{up[k, 2], -up[k, 1], 0} for k in 1:nPlanes},
      each length = planeSize/100, each width = planeSize, each height = planeSize, each color = obstacleColor);
    MultiBody.Visualizers.FixedShape boxShape[nBoxes](each shapeType = "box", each animation = animation,
      r_shape = {{-boxSize[k, 1]/2, 0, 0} for k in 1:nBoxes}, length = boxSize[:, 1], width = boxSize[:, 2],
      height = boxSize[:, 3], each color = obstacleColor);
  equation
    connect(sphere, sphereCarrier.frame);
    connect(plane, planeCarrier.frame);
    connect(box, boxCarrier.frame);
    connect(sphere, sphereShape.frame_a);
    connect(plane, planeShape.frame_a);
    connect(box, boxShape.frame_a);
    for i in 1:nSpheres loop
      for j in i + 1:nSpheres loop
        connect(sphereCarrier[i].port, onSphere[before[j] + i].a);
        connect(sphereCarrier[j].port, onSphere[before[j] + i].b);
        onSphere[before[j] + i].offset = sphere[i].r_0 - sphere[j].r_0;
        onSphere[before[j] + i].radius = radius[i];
        onSphere[before[j] + i].otherRadius = radius[j];
      end for;
      for k in 1:nPlanes loop
        connect(sphereCarrier[i].port, onPlane[i, k].a);
        connect(planeCarrier[k].port, onPlane[i, k].b);
        onPlane[i, k].offset = sphere[i].r_0 - plane[k].r_0;
        onPlane[i, k].radius = radius[i];
        onPlane[i, k].up = up[k]*plane[k].R.T;
      end for;
      for k in 1:nBoxes loop
        connect(sphereCarrier[i].port, onBox[i, k].a);
        connect(boxCarrier[k].port, onBox[i, k].b);
        onBox[i, k].offset = sphere[i].r_0 - box[k].r_0;
        onBox[i, k].radius = radius[i];
        onBox[i, k].half = boxSize[k]/2;
        onBox[i, k].T = box[k].R.T;
      end for;
    end for;
    annotation(Icon(graphics = {
      Rectangle(extent = {{-90, -84}, {90, -60}}, lineColor = {45, 55, 72}, fillColor = {184, 194, 208},
        fillPattern = FillPattern.Solid),
      Rectangle(extent = {{44, -60}, {90, 24}}, lineColor = {45, 55, 72}, fillColor = {184, 194, 208},
        fillPattern = FillPattern.Solid),
      Ellipse(extent = {{-24, -60}, {44, 8}}, lineColor = {45, 55, 72}, fillColor = {240, 140, 110},
        fillPattern = FillPattern.Solid),
      Ellipse(extent = {{-74, -14}, {-6, 54}}, lineColor = {45, 55, 72}, fillColor = {240, 140, 110},
        fillPattern = FillPattern.Solid),
      Text(extent = {{-150, 66}, {150, 102}}, textString = "%name", textColor = {45, 55, 72})}));
  end Group;

  package Internal "The parts of a group"
    extends Modelica.Icons.Package;

    record Law "How surfaces push on each other"
      Real restitution, friction, stiffness;
      SI.Velocity v_small;
    end Law;

    connector Port "The motion of a shape and the load on it, in world axes"
      SI.Velocity v[3];
      SI.AngularVelocity w[3];
      flow SI.Force f[3];
      flow SI.Torque t[3] "About its origin";
    end Port;

    model Carrier "Gives the motion of a frame once, for all the pairs that it is in"
      MultiBody.Interfaces.Frame_a frame;
      Port port(v = der(frame.r_0), w = frame.R.w*frame.R.T);
    equation
      frame.f = -frame.R.T*port.f;
      frame.t = -frame.R.T*port.t;
    end Carrier;

    partial model Touch "Hertz's force and Coulomb's friction between a sphere and another shape"
      parameter Law law;
      Port a "The sphere";
      Port b "The other shape";
      SI.Radius radius;
      SI.Position offset[3] "From the other shape's origin to the sphere's centre";
      SI.Length overlap;
      Real normal[3] "Out of the other shape";
    protected
      // The force is 1 + loss times Hertz's on the way in, and 1 - loss times on the way out. So the energy that comes
      // back is the square of the restitution, whatever the masses and the speed.
      parameter Real loss = (1 - law.restitution^2)/(1 + law.restitution^2);
      SI.Position arm[3] = (overlap/2 - radius)*normal "From the sphere's centre to where they touch";
      SI.Velocity v[3] = a.v + cross(a.w, arm) - b.v - cross(b.w, offset + arm) "Of the sphere's surface on the other";
      SI.Velocity parting = v*normal;
      SI.Velocity slip[3] = v - parting*normal;
      SI.Force push = if overlap > 0 then law.stiffness*max(overlap, 0)^1.5*(1 - loss*tanh(parting/law.v_small)) else 0;
      SI.Force drag[3] = if overlap > 0 then law.friction*push*slip/sqrt(slip*slip + law.v_small^2) else zeros(3);
    equation
      a.f = drag - push*normal;
      b.f = -a.f;
      a.t = cross(arm, drag);
      b.t = cross(offset + arm, b.f);
    end Touch;

    model OnSphere "A sphere on a sphere"
      extends Touch;
      SI.Radius otherRadius;
    protected
      SI.Distance distance = sqrt(offset*offset + 1e-30);
    equation
      overlap = radius + otherRadius - distance;
      normal = offset/distance;
    end OnSphere;

    model OnPlane "A sphere on a plane"
      extends Touch;
      Real up[3];
    equation
      overlap = radius - offset*up;
      normal = up;
    end OnPlane;

    model OnBox "A sphere on a face, an edge or a corner of a box"
      extends Touch;
      SI.Length half[3] "Half its size";
      Real T[3, 3] "From the world's axes to its own";
    protected
      SI.Position centre[3] = T*offset "Of the sphere, in the box's axes";
      SI.Length beyond[3] = abs(centre) - half "How far that lies outside each pair of faces";
      // A centre that is inside the box leaves it by the nearest face.
      SI.Length depth = max(0, 1e-9*radius - max(beyond));
      SI.Length away[3] = {noEvent(sign(centre[k] + 1e-30))*max(0, beyond[k] + depth) for k in 1:3};
      SI.Distance distance = sqrt(away*away);
    equation
      overlap = radius + depth - distance;
      normal = away*T/distance;
    end OnBox;
  end Internal;
end Contact;
