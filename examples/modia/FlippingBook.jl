# Turns a vector from the body's axes to the world's.
function rotation(q)
    s = q[1]
    u = q[2:4]
    (s^2 - u'*u)*eye(3) + 2u*u' + 2s*skew(u)
end

"""
A rigid body in two matrix equations

Euler's equation gives the spin w, and a quaternion q follows it.
The shapes of the other unknowns are deduced from the equations.

The book spins about its middle axis, which is unstable, so it
keeps flipping over. Its angular momentum in the world's axes
does not change at all.

Try: set the middle inertia to 3.5, which makes it the largest.
"""
@model FlippingBook begin
    middle = Parameter(2, min = 0.5, max = 4, info = "Inertia")
    J = diagm([1, middle, 3])
    w = Float(start = [0.05, 4, 0], unit = "rad/s")
    q = Float(start = [1, 0, 0, 0])
    momentum = Float()
    @equations begin
        J*der(w) + cross(w, J*w) = zeros(3)
        2der(q) = [-w'*q[2:4]; q[1]*w + cross(q[2:4], w)]
        momentum = rotation(q)*J*w
    end
end

result = simulate(FlippingBook, 15)
plot(result, [("w[1]", "w[2]", "w[3]"),
              ("momentum[1]", "momentum[2]", "momentum[3]")])
