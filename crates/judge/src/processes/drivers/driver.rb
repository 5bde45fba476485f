# Calls a Ruby function once for each request. protocol.rs has the protocol.

autoload :Set, "set" unless defined?(Set)

# A module keeps these names out of the source's way.
module NiblickDriver
  MARKER, NAME = ARGV.slice!(0..)
  PATH = File.join(__dir__, NAME)
  START = "\0niblick:start"
  VALUE = "\0niblick:value"
  THROWN = "\0niblick:thrown"
  SPECIAL = { "Infinity" => Float::INFINITY, "-Infinity" => -Float::INFINITY, "NaN" => Float::NAN }.freeze

  module_function

  # Disowns what has been printed.
  def restart
    STDOUT.write(START)
    @trace&.clear
  end

  # @trace has the arguments of each call since the last restart, if the referee asks for them.
  def apply(function, arguments)
    @trace&.push(literal(arguments))
    function.call(*arguments)
  end

  def parse(request)
    request.split.each_with_object([]) do |token, stack|
      text = token[1..]
      stack << case token[0]
               when "l" then stack.pop(text.to_i)
               when "e" then Set.new(stack.pop(text.to_i))
               when "d" then stack.pop(text.to_i).each_slice(2).to_h
               when "i" then text.to_i
               when "f" then SPECIAL.fetch(text) { text.to_f }
               when "s" then [text].pack("H*").force_encoding("UTF-8")
               when "b" then text == "1"
               end
    end
  end

  def literal(value)
    case value
    when nil, true, false, Integer, Float then value.inspect
    when Hash then "{#{value.map { |key, item| "#{literal(key)}: #{literal(item)}" }.join(", ")}}"
    when Enumerable
      list = "[#{value.to_a.map { |item| literal(item) }.join(", ")}]"
      value.class.name == "Set" ? "set(#{list})" : list
    else "\"#{value.to_s.b.gsub(/["\\]/) { |mark| "\\#{mark}" }}\""
    end
  end

  # Runs the source, and gives the last function that no other calls, its name, and how many there are.
  def load
    source = File.read(PATH, encoding: "UTF-8")
    # An expression's value would be lost behind the imports that follow it.
    imports = source.slice!(/(?:[;\n]require ?\(?(["'])[\w\/]+\1\)?)+\s*\z/)
    TOPLEVEL_BINDING.eval(imports, PATH) if imports
    last = TOPLEVEL_BINDING.eval(source, PATH, 1)
    all = TOPLEVEL_BINDING.local_variables.filter_map do |name|
      value = TOPLEVEL_BINDING.local_variable_get(name)
      [source.index(/\b#{name}\s*=/) || 0, name, value, name] if function?(value)
    end
    all += source.scan(/\bdef\s+(\w+[?!]?)/).flatten.select { |name| Object.private_method_defined?(name) }.map do |name|
      [source.index(/\bdef\s+#{Regexp.escape(name)}/), name, TOPLEVEL_BINDING.receiver.method(name), "method(:#{name})"]
    end
    is_named = all.any? { |_, name, value| value.equal?(last) || last.is_a?(Symbol) && name.to_sym == last }
    return [last.to_proc, "", all.size + 1] if !is_named && (function?(last) || last.is_a?(Symbol))

    all.sort_by!(&:first)
    uncalled = all.zip(all.drop(1)).reject do |(start, name), (stop, _)|
      (source[0, start] + " " + source[(stop || source.size)..]).match?(/\b#{Regexp.escape(name)}(?!\w)/)
    end
    (uncalled.last&.first || all.last)&.then { |_, _, value, name| [value, name, all.size] }
  end

  def function?(value)
    value.is_a?(Proc) || value.is_a?(Method)
  end

  def needs(function)
    function.arity.negative? ? ~function.arity : function.arity
  end

  # Gives each function in turn the arguments that it needs.
  def curry(value, arguments)
    rest = arguments.dup
    value = apply(value, rest.shift([needs(value), 1].max)) while !rest.empty? && function?(value)
    value
  end

  def output(function, arguments, parts, varies, _decides, traces, in_place, take)
    @trace = traces ? [] : nil
    value = call(function, arguments, parts, varies)
    return value.is_a?(Enumerator) ? 1 : 0 if traces
    return arguments[in_place] if in_place

    take ? value.first(take) : value
  end

  def call(function, arguments, parts, varies)
    fewest = needs(function)
    is_variadic = fewest.zero? && function.parameters.assoc(:rest)
    if (fewest == parts.size && fewest > 1) || (varies && (fewest > 1 || is_variadic))
      arguments = parts
    elsif is_variadic && arguments.size == 1 && arguments[0].is_a?(Array)
      arguments = arguments[0]
    end
    if function.arity.positive? && arguments.size > fewest
      first = begin
        apply(function, arguments.first(fewest))
      rescue StandardError, SystemStackError
        nil
      end
      return curry(first, arguments.drop(fewest)) if function?(first)

      restart
      arguments = [arguments] if fewest == 1
    end
    value = apply(function, arguments)
    return value unless function?(value)

    restart
    curry(function, parts.empty? ? arguments : parts)
  end

  # An error as Ruby shows it, without this file's frames.
  def complaint(error)
    first, *rest = (error.backtrace || []).grep_v(/\A#{Regexp.escape(__FILE__)}:/).first(20)
    ["#{first && "#{first}: "}#{error.message} (#{error.class})", *rest.map { |line| "\tfrom #{line}" }, ""].join("\n")
  end

  def thrown(error)
    line = [*error.backtrace, error.message].join("\n")[/#{Regexp.escape(PATH)}:(\d+)/, 1]
    "#{THROWN}#{line || 0} #{error.class}: #{error.message.sub(PATH, NAME)}"
  end

  def serve
    requests = STDIN.dup
    STDIN.reopen(File::NULL)
    begin
      function, name, count = load
    rescue Exception => e
      failure = e
    end
    restart
    requests.each_line("\n") do |request|
      reply = ""
      message = nil
      status = function ? 0 : 3
      begin
        raise failure if failure && !failure.is_a?(SystemExit)

        value = request == "\n" ? [name.to_s, count] : output(function, *parse(request)) if function
        reply = "#{VALUE}#{value ? 1 : 0}#{literal(value)}" unless value.nil?
        reply = "#{VALUE}1[#{[value, *@trace].join(", ")}]" if @trace
      rescue SystemExit
        nil
      rescue Exception => e
        reply = thrown(e)
        message = complaint(e)
        status = 1
      end
      STDERR.write("#{message}#{MARKER}\n")
      STDOUT.write(reply, MARKER, status, "\n")
      STDOUT.flush
    end
  end
end

NiblickDriver.serve
