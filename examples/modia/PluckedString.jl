const N = 49
const h = 1/(N + 1)

# The second derivative along the string, whose ends are held.
function curvature(y)
    bend = zeros(N)
    for k in 1:N
        left = k > 1 ? y[k - 1] : 0.0
        right = k < N ? y[k + 1] : 0.0
        bend[k] = (left - 2y[k] + right)/h^2
    end
    bend
end

"""
A wave equation from a Julia function

The function has a loop and writes into an array. It is compiled
with the model, for the types that it is called with.

The bump splits into two halves, which come back upside down from
the ends. After 2/c seconds the string is as it began.

Try: add damping, or double the wave speed.
"""
@model PluckedString begin
    c = Parameter(1, min = 0.2, max = 3, info = "Wave speed")
    damping = Parameter(0, min = 0, max = 3)
    y = Float(start = [exp(-((k*h - 0.3)/0.1)^2) for k in 1:N])
    v = Float(start = zeros(N))
    @equations begin
        der(y) = v
        der(v) = c^2*curvature(y) - damping*v
    end
end

result = simulate(PluckedString, 4)
plot(result, ("y[15]", "y[35]"))
