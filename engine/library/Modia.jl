"The models that Modia text can use without 'using'"
module Modia

"Ideal electrical components"
module Electric

"An electrical terminal"
@model Pin begin
    v = Voltage(info = "Potential")
    i = Current(flow = true, info = "Current into the component")
end

"Holds its pin at zero potential"
@model Ground begin
    p = Pin()
    @equations begin
        p.v = 0
    end
end

"Two pins, with the voltage between them and the current through them"
@model OnePort begin
    v = Voltage(info = "Potential of p above n")
    i = Current(info = "Current from p to n")
    p = Pin()
    n = Pin()
    @equations begin
        v = p.v - n.v
        i = p.i
        p.i + n.i = 0
    end
end

"Ohm's law"
@model Resistor begin
    @extends OnePort()
    R = Parameter(1, unit = "Ohm", info = "Resistance")
    @equations begin
        v = R*i
    end
end

"Stores charge"
@model Capacitor begin
    @extends OnePort()
    C = Parameter(1, unit = "F", info = "Capacitance")
    @equations begin
        i = C*der(v)
    end
end

"Stores magnetic flux"
@model Inductor begin
    @extends OnePort()
    L = Parameter(1, unit = "H", info = "Inductance")
    @equations begin
        v = L*der(i)
    end
end

"A fixed voltage"
@model ConstantVoltage begin
    @extends OnePort()
    V = Parameter(1, unit = "V", info = "Voltage")
    @equations begin
        v = V
    end
end

"A voltage that is switched on"
@model StepVoltage begin
    @extends OnePort()
    V = Parameter(1, unit = "V", info = "Voltage once it is on")
    startTime = Parameter(0, unit = "s", info = "When it is switched on")
    @equations begin
        v = time < startTime ? 0 : V
    end
end

"An alternating voltage"
@model SineVoltage begin
    @extends OnePort()
    V = Parameter(1, unit = "V", info = "Amplitude")
    freqHz = Parameter(1, unit = "Hz", info = "Frequency")
    phase = Parameter(0, unit = "rad", info = "Angle at startTime")
    offset = Parameter(0, unit = "V", info = "Mean voltage")
    startTime = Parameter(0, unit = "s", info = "When it begins to alternate")
    @equations begin
        v = offset + (time < startTime ? 0 : V*sin(2pi*freqHz*(time - startTime) + phase))
    end
end

"A voltage that is given by connecting a signal to v"
@model SignalVoltage begin
    @extends OnePort()
end

"Conducts from p to n without loss, and blocks the other way"
@model IdealDiode begin
    @extends OnePort()
    s = Float(start = 0, info = "The current while it conducts, the voltage while it blocks")
    @equations begin
        v = positive(s) ? 0 : s
        i = positive(s) ? s : 0
    end
end

"An amplifier of infinite gain, for circuits with negative feedback"
@model IdealOpAmp3Pin begin
    in_p = Pin()
    in_n = Pin()
    out = Pin()
    @equations begin
        in_p.v = in_n.v
        in_p.i = 0
        in_n.i = 0
    end
end

end

"Shafts, gears and motors"
module Rotational

"The end of a shaft"
@model Flange begin
    phi = Float(size = (), unit = "rad", info = "Angle")
    tau = Float(size = (), unit = "N*m", flow = true, info = "Torque on the component")
end

"A rigid rotor"
@model Inertia begin
    J = Parameter(0, min = 0, unit = "kg*m^2", info = "Moment of inertia")
    flange_a = Flange()
    flange_b = Flange()
    phi = Float(size = (), unit = "rad", info = "Angle")
    w = Float(size = (), unit = "rad/s", info = "Speed")
    a = Float(size = (), unit = "rad/s^2", info = "Acceleration")
    @equations begin
        flange_a.phi = phi
        flange_b.phi = phi
        der(phi) = w
        der(w) = a
        flange_a.tau + flange_b.tau = J*a
    end
end

"Two flanges that pass on one torque"
@model Compliant begin
    flange_a = Flange()
    flange_b = Flange()
    c = Parameter(0, unit = "N*m/rad", info = "Stiffness")
    phi_rel0 = Parameter(0, unit = "rad", info = "Twist at rest")
    phi_rel = Float(size = (), state = false, unit = "rad", info = "Angle of b ahead of a")
    tau = Float(size = (), unit = "N*m", info = "Torque")
    @equations begin
        phi_rel = flange_b.phi - flange_a.phi
        flange_b.tau = tau
        flange_a.tau = -tau
    end
end

"A torsion spring"
@model Spring begin
    @extends Compliant()
    @equations begin
        tau = c*(phi_rel - phi_rel0)
    end
end

"A torsion spring with a damper beside it"
@model SpringDamper begin
    @extends Compliant()
    d = Parameter(0, unit = "N*m*s/rad", info = "Damping")
    @equations begin
        tau = c*(phi_rel - phi_rel0) + d*der(phi_rel)
    end
end

"A gear without inertia, play or loss"
@model IdealGear begin
    ratio = Parameter(1, info = "Turns of a for one turn of b")
    flange_a = Flange()
    flange_b = Flange()
    @equations begin
        flange_a.phi = ratio*flange_b.phi
        flange_b.tau = -ratio*flange_a.tau
    end
end

"Turns current into torque, and speed into voltage"
@model EMF begin
    @extends Electric.OnePort()
    k = Parameter(1, unit = "N*m/A", info = "Motor constant")
    flange = Flange()
    phi = Float(size = (), state = false, unit = "rad", info = "Angle")
    w = Float(size = (), unit = "rad/s", info = "Speed")
    @equations begin
        phi = flange.phi
        w = der(phi)
        v = k*w
        flange.tau = -k*i
    end
end

"A torque that is given by connecting a signal to tau"
@model Torque begin
    tau = Float(size = (), unit = "N*m", info = "Driving torque")
    flange = Flange()
    @equations begin
        flange.tau = -tau
    end
end

"Measures the current i from p to n"
@model CurrentSensor begin
    @extends Electric.OnePort()
    @equations begin
        v = 0
    end
end

end

"Signals and controllers"
module Blocks

"A lag"
@model FirstOrder begin
    k = Parameter(1, info = "Gain")
    T = Parameter(1, unit = "s", info = "Time constant")
    u = Float(size = ())
    y = Float(start = 0)
    @equations begin
        T*der(y) = k*u - y
    end
end

"A proportional and integral controller"
@model PI begin
    k = Parameter(1, info = "Gain")
    T = Parameter(1, unit = "s", info = "Integral time")
    u = Float(size = ())
    y = Float(size = ())
    x = Float(start = 0, info = "The integral of u, over T")
    @equations begin
        T*der(x) = u
        y = k*(u + x)
    end
end

"The difference u1 - u2"
@model Feedback begin
    u1 = Float()
    u2 = Float()
    y = Float()
    @equations begin
        y = u1 - u2
    end
end

"Passes u1 while sw is true, and otherwise u2"
@model Switch begin
    sw = Boolean()
    u1 = Var()
    u2 = Var()
    y = Var()
    @equations begin
        y = sw ? u1 : u2
    end
end

"A signal that jumps once"
@model Step begin
    height = 1
    offset = 0
    startTime = Parameter(0, unit = "s")
    y = Float()
    @equations begin
        y = time < startTime ? offset : offset + height
    end
end

"A sine wave"
@model Sine begin
    amplitude = 1
    freqHz = Parameter(1, unit = "Hz")
    phase = Parameter(0, unit = "rad")
    offset = 0
    startTime = Parameter(0, unit = "s")
    y = Float()
    @equations begin
        y = offset + (time < startTime ? 0 : amplitude*sin(2pi*freqHz*(time - startTime) + phase))
    end
end

"A linear system in state-space form, of numbers or of matrices"
@model ABCD begin
    A = -1
    B = 1
    C = 1
    D = 0
    u = Float()
    y = Float()
    x = Float(start = 0)
    @equations begin
        der(x) = A*x + B*u
        y = C*x + D*u
    end
end

end

end
